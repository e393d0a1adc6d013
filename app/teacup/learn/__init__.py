"""Arrays in, numbers out. Read in order: views, baseline, softmax, model, scores.

Then, for a fair test: splitting, folds, evidence/ and checks/.
For a better model: refinements/ and networks/. For looking inside one: pictures/.
"""

"""Arrays in, numbers out. Read in order: views, baseline, softmax, model, scores.

Then, for more: heat, steadying, calibration, familiarity, networks.
"""

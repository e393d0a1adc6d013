"""Arrays in, numbers out. Read in order: views, baseline, softmax, model, scores."""

"""What a model gets beyond the plain method.

Read in order: steadying, calibration, familiarity.
"""

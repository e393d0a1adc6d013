"""Every way in: files, drawings, phones, drops, samples, project and model files."""

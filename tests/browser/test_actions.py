"""What is done to photos is what the page showed."""

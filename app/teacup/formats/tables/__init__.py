"""Tables as spreadsheets save them and open them."""

"""Tables, transactions and the version of the schema."""

"""Spring configuration: its files, profiles and datasources."""

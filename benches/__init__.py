"""lexspace beside its peers: time, peak memory and quality. Run `python -m benches --help`."""

"""The same jobs done with other libraries, as fast as we know how. None imports lexspace."""

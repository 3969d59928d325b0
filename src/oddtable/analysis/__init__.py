"""What can be worked out with no table, for the pages and the command line alike."""

"""What the commands of larsref and larscheck share: options, loading data, progress and errors."""

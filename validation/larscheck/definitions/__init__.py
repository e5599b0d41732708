"""The definitions, as checks on a finished result. They share no algorithm code with larsref."""

"""Conversion between the API's messages and the rules' types, written once for every program."""

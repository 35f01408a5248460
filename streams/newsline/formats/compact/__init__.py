"""Stores a timeline's records without the fields that follow from other fields.

Each record is kept as a few essential values, plus its differences from the guess that those values
give. A poor guess costs only space. But the guesses are part of the storage format, so they must
never change, and must not call the method, which does.
"""

"""Readers for what people type. Each gives a value or raises a Refusal."""

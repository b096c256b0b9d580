"""Tests of planning, merging and writing, and what they share."""

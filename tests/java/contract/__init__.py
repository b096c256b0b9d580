"""The REST contract as black-box checks that fit any schema."""

"""The three-way merge of a hand-edited file with newly generated text."""

"""The Preview screen: the files of the Plan, and the user's decisions about them."""

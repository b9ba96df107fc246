"""The public scoring calls: users' names in, labelled tables out."""

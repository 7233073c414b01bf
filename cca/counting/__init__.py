"""The one door for users' data, which is read, checked and tallied into a table of counts."""

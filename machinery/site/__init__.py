"""The website: its pages, their French, the search, the downloads and the citations."""

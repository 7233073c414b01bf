"""The statements: their boxes, their map, and the code that carries and checks them."""

"""The local web page: requests and replies, over the functions of `bimo.api`."""

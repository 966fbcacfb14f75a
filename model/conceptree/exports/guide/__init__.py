"""A video as a document to follow without it: what it holds, its pictures, and its markup."""

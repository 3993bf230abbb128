"""The source agent: a model that reads the code for flaws that no rule expresses."""

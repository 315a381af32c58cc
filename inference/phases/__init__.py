"""The phases of a cycle from its signs: the paper's network, and the app's model beside it."""

"""Pure rules with no storage or clock of their own. The laptop uses them too."""

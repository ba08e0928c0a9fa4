"""The jobs that concern one person, and finding those who need attention."""

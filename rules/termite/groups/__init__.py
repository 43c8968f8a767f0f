"""Several who fight as one, behind a Vanguard."""

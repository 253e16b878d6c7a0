"""Units in a fight: which weapon each picks, what it deals, and who wins."""

"""What people do at a table, by subject: who may, load, apply a rule, say what happened."""

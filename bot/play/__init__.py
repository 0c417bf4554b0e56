"""What people do at a table: who may, load, apply a rule, save. Knows no Discord."""

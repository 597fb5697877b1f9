"""What is about people, beside the rules: who may, consent, clocks and storage."""

"""All the SQL, and the stored format."""

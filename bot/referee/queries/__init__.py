"""Answers to questions about a battle. Nothing here changes one."""

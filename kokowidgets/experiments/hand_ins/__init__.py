"""What a class has handed in: who the pupils are, and which of their files is the bot."""

"""What the users have set up, and the copy in Kafka from which a wiped Redis gets it back."""

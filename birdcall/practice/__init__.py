"""Learning the calls: lessons, each person's progress, and the score for an imitation."""

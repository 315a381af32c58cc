"""The log as files to keep or to share. Each format's reader stands beside its writer."""

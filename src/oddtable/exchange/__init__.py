"""What people bring in and take out: stat blocks, packs, other tools' files, exports."""

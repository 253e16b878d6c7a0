"""What differs between games and engines. No other package names one."""

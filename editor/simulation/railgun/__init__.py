"""A railgun's beam, and the trail of particles that it leaves."""

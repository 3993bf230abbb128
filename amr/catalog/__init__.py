"""The data that drives a scan: profiles, languages and selector packs, validated on load."""

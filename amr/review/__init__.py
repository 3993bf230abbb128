"""What people and earlier scans already know of a finding: baselines, rejections and suppressions."""

# `ray up cluster/ray-cluster.yaml`, for machines that you reach over SSH and that run Docker.
# Put your own addresses and image in, and a token in ~/.ray/auth_token: `ray get-auth-token --generate`.
cluster_name: amr

provider:
  type: local
  head_ip: 192.0.2.10
  worker_ips: [192.0.2.11, 192.0.2.12]

auth:
  ssh_user: amr

min_workers: 2
max_workers: 2

docker:
  image: registry.example.com/amr:latest
  container_name: amr
  # Runs, reviews and nightly reports outlive the container.
  head_run_options: ["--volume=amr-home:/var/lib/amr"]

file_mounts:
  ~/.ray/auth_token: ~/.ray/auth_token

# The image has everything. Empty lists keep Ray from installing its defaults.
setup_commands: []
head_setup_commands: []
worker_setup_commands: []

head_start_ray_commands:
  - ray stop
  - ulimit -n 65536; ray start --head --port=6379 --num-cpus=0 --autoscaling-config=~/ray_bootstrap_config.yaml

worker_start_ray_commands:
  - ray stop
  - ulimit -n 65536; ray start --address=$RAY_HEAD_IP:6379

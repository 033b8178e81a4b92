#!/usr/bin/env bash
# The first process of a real node. It runs in the node's folder, as the root of namespaces of its own, so it can change
# none of the machine's cgroups or kernel settings, and has no link to any other address. All ends with its standard input.
set -euo pipefail
address=$1 dir=$PWD
export PATH=$dir/bin:/usr/sbin:/usr/bin:/sbin:/bin

busybox hostname node
mount -t proc proc /proc
for folder in /run /var/lib /var/log /opt; do
  mkdir -p "root$folder"
  mount --bind "root$folder" "$folder"
done
mount --make-rshared /
busybox ip link set lo up
busybox ip link add cni0 type bridge
busybox ip address add "$address/16" dev cni0
busybox ip link set cni0 up

mkdir cni
cat >cni/pods.conflist <<EOF
{"cniVersion": "1.0.0", "name": "pods", "plugins": [{"type": "bridge", "bridge": "cni0", "ipam": {"type": "host-local",
  "ranges": [[{"subnet": "10.96.0.0/16", "rangeStart": "10.96.1.1", "gateway": "$address"}]]}}]}
EOF
cat >containerd.toml <<EOF
version = 2
[plugins."io.containerd.grpc.v1.cri"]
disable_cgroup = true
disable_apparmor = true
disable_hugetlb_controller = true
restrict_oom_score_adj = true
sandbox_image = "$2"
cni = {bin_dir = "$dir/bin", conf_dir = "$dir/cni"}
EOF
cat >kubelet.yaml <<EOF
apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
featureGates: {KubeletInUserNamespace: true}
authentication: {anonymous: {enabled: true}, webhook: {enabled: false}}
authorization: {mode: AlwaysAllow}
cgroupsPerQOS: false
enforceNodeAllocatable: []
failSwapOn: false
localStorageCapacityIsolation: false
imageGCHighThresholdPercent: 100
makeIPTablesUtilChains: false
registryPullQPS: 0
resolvConf: ""
volumePluginDir: /var/lib/plugins
EOF

# On cgroup v1, containerd watches the memory cgroup that it runs in, which is not ours. It gets an empty one instead.
# shellcheck disable=SC2016 # The inner shell expands these.
unshare --mount --propagation shared bash -ec '
  if [[ -d /sys/fs/cgroup/memory ]]; then
    mount --make-rprivate /sys
    mount -t tmpfs none /sys/fs/cgroup/memory
    mkdir -p "/sys/fs/cgroup/memory$(sed -n "s/^[0-9]*:memory://p" /proc/self/cgroup)"
    mount -o remount,bind,ro /sys/fs/cgroup/memory
  fi
  exec containerd --config containerd.toml' >containerd.log 2>&1 </dev/null &

# The kubelet starts once there is a control plane, and again whenever it is stopped.
while sleep 0.2; do
  [[ -f kubeconfig ]] || continue
  kubelet --config kubelet.yaml --kubeconfig kubeconfig --node-ip "$address" &
  echo $! >kubelet.pid
  wait || true
done >kubelet.log 2>&1 </dev/null &

echo ready
read -r || true

# What outlives the pods: runs, spend, reviews, clones and reports. SQLite needs a block volume, not NFS.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: amr-home
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests:
      storage: 100Gi

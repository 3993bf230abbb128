# A standing cluster, for cronjob.yaml. KubeRay puts its token in a Secret of the same name.
apiVersion: ray.io/v1
kind: RayCluster
metadata:
  name: amr
spec:
  rayVersion: "2.61.0"
  authOptions:
    mode: token
  headGroupSpec:
    rayStartParams:
      # The head runs the driver, the gateway and the reducer, and no worker.
      num-cpus: "0"
    template:
      spec:
        automountServiceAccountToken: false
        securityContext: &pod-security
          runAsNonRoot: true
          runAsUser: 1000
          fsGroup: 1000
          fsGroupChangePolicy: OnRootMismatch
          seccompProfile:
            type: RuntimeDefault
        containers:
          - name: head
            image: &image registry.example.com/amr:latest
            securityContext: &container-security
              allowPrivilegeEscalation: false
              capabilities:
                drop: [ALL]
            # Provider keys, git credentials and the webhook go to the head alone.
            envFrom:
              - secretRef:
                  name: amr-keys
                  optional: true
            resources:
              limits:
                cpu: "4"
                memory: 16Gi
            volumeMounts:
              - name: home
                mountPath: /var/lib/amr
              - name: config
                mountPath: /etc/amr
                readOnly: true
        volumes:
          - name: home
            persistentVolumeClaim:
              claimName: amr-home
          - name: config
            configMap:
              name: amr-config
  workerGroupSpecs:
    - groupName: workers
      replicas: 4
      minReplicas: 1
      maxReplicas: 32
      rayStartParams: {}
      template:
        spec:
          automountServiceAccountToken: false
          securityContext: *pod-security
          containers:
            - name: worker
              image: *image
              securityContext: *container-security
              resources:
                limits:
                  cpu: "8"
                  memory: 24Gi

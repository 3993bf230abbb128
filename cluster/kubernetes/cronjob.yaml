# Submits the night to the cluster of raycluster.yaml. A retry resumes it.
apiVersion: batch/v1
kind: CronJob
metadata:
  name: amr-nightly
spec:
  schedule: "0 2 * * *"
  timeZone: Etc/UTC
  concurrencyPolicy: Forbid
  # A missed night still starts, up to 20 hours late.
  startingDeadlineSeconds: 72000
  jobTemplate:
    spec:
      backoffLimit: 2
      activeDeadlineSeconds: 36000
      template:
        spec:
          restartPolicy: Never
          automountServiceAccountToken: false
          securityContext:
            runAsNonRoot: true
            runAsUser: 1000
            seccompProfile:
              type: RuntimeDefault
          containers:
            - name: submit
              image: registry.example.com/amr:latest
              command: [ray, job, submit, "--address=http://amr-head-svc:8265", --]
              args: [amr, nightly, /etc/amr/nightly.yaml, --exit-zero]
              env:
                - name: RAY_AUTH_TOKEN
                  valueFrom:
                    secretKeyRef:
                      name: amr
                      key: auth_token
              securityContext:
                allowPrivilegeEscalation: false
                capabilities:
                  drop: [ALL]
              resources:
                limits:
                  cpu: 500m
                  memory: 512Mi

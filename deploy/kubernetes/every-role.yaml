# What the three Deployments share.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: every-role
spec:
  template:
    spec:
      # A Service named newsline-http would otherwise set NEWSLINE_HTTP_PORT, and so on.
      enableServiceLinks: false
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 30
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: newsline
          envFrom:
            - configMapRef: { name: newsline-settings }
            - secretRef: { name: newsline-servers, optional: true }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: scratch, mountPath: /tmp }
            - { name: tls, mountPath: /etc/newsline/tls, readOnly: true }
      volumes:
        - name: scratch
          emptyDir: { sizeLimit: 64Mi }
        - name: tls
          secret: { secretName: newsline-tls, optional: true, defaultMode: 288 } # 0440

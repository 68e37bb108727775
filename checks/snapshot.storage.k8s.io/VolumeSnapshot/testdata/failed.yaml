apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
status: {readyToUse: false, error: {message: the claim is not bound}}

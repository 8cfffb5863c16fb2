apiVersion: v2
name: sensor
version: 1.0.0

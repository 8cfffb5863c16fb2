apiVersion: v2
name: minted
version: 1.0.0
description: Makes a CA, a certificate and a restart annotation on every render

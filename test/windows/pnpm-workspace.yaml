nodeLinker: hoisted
supportedArchitectures: { os: [win32], cpu: [x64] }

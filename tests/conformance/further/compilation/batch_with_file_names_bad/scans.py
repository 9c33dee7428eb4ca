import numpy as np


def load(patient):
    return {"image": np.ones((2, 2)), "mask": np.eye(2), "path": f"scans/{patient}.nii"}

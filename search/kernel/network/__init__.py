"""The value network: its inputs, the forward pass, and learning."""
